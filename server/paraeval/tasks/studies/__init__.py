"""Comparing and analysing systems, and correlating metrics with people."""

from paraeval.tasks.contract import Command, Function

COMMANDS = {
    "compare": Command("compare_command", "test whether systems differ"),
    "analyse": Command("analyse_command", "find what systems get wrong, and why one is better"),
    "correlate": Command("correlate_command", "measure how well metrics agree with people"),
}
FUNCTIONS = {
    "compare": Function("comparison", "studies:StudyCalls.compare"),
    "analyse": Function("analysis", "studies:StudyCalls.analyse", warm="warming:analysis"),
    "correlate": Function(
        "correlation.study", "studies:StudyCalls.correlate", warm="warming:study"
    ),
}
