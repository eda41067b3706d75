package dev.weir.classifier.rules;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The settings of a {@code rules} screener. */
public record RulesConfig(
    @JsonPropertyDescription(
            "A file with one RE2 pattern a line, used in place of the built-in rules. Default: none.")
        @Nullable Path patternsFile) {}
