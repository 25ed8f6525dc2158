"""How many planted faults `analyse` finds, and how often it accuses a translation with none."""
