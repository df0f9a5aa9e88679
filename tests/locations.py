"""Where the tests find the library. CMake and the seeded faults name a copy other than generated/."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GENERATED = Path(os.environ.get("ATOMSMITH_GENERATED") or ROOT / "generated")
