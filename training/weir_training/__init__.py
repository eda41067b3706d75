"""Trains Weir's built-in prompt-injection detector."""

import os

# Each library reads its switch once, when it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
