package dev.weir.classifier;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a chunk while its provider is down. */
public enum OnOutage {
  /** It gets no answer once its deadline has passed. */
  @JsonProperty("answer")
  ANSWER,
  /** It waits until the provider is back, or its request expires. */
  @JsonProperty("wait")
  WAIT
}
