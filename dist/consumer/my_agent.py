"""Prints the decision on each argument."""

import os
import sys

from weir_client import WeirClient

with WeirClient.connect(os.environ["WEIR_KAFKA"], timeout=120) as weir:
    for page in sys.argv[1:]:
        print(weir.screen("web", page).verdict.decision)
