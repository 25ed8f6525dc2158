"""Search an extractive summariser's settings with Optuna, with a ParaEval reward as the objective.

The reward is the product of coverage and form. Coverage is F, since recall would choose the longest
summaries. A summariser that writes its own words needs `faithfulness-deep` as a third factor.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

import optuna

import paraeval
from paraeval_client.integrations.trl import Reward

METRICS = {"paraeval-summ++:value=f": 1, "summary-form": 1}
HELD_OUT = 4
IN_ORDER = {"position_weight": 1.0, "topic_weight": 0.0, "shortest_word": 1}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--trials", type=int, default=40)
parser.add_argument("--metric", help="reward this metric alone")
parser.add_argument("--server", help="score on this server, and not in-process")
arguments = parser.parse_args()

scorer = arguments.server or paraeval
if arguments.metric:
    reward = Reward(arguments.metric, scorer=scorer)
else:
    reward = Reward(METRICS, combine="product", scorer=scorer)
lines = Path(__file__).with_name("stories.jsonl").read_text(encoding="utf-8").splitlines()
stories = [json.loads(line) for line in lines]
tuning, held_out = stories[:-HELD_OUT], stories[-HELD_OUT:]


def summarise(text, *, sentences, position_weight, topic_weight, shortest_word):
    """Keep the sentences that come early and whose words the story repeats."""
    candidates = re.split(r"(?<=\.) ", text)
    counts = Counter(
        word for word in re.findall(r"\w+", text.lower()) if len(word) >= shortest_word
    )

    def merit(place):
        words = re.findall(r"\w+", candidates[place].lower())
        topic = mean(counts[word] > 1 for word in words)
        return topic_weight * topic + position_weight / (1 + place)

    best = sorted(range(len(candidates)), key=merit, reverse=True)[:sentences]
    return " ".join(candidates[place] for place in sorted(best))


def evaluate(batch, settings):
    rewards = reward(
        completions=[summarise(story["text"], **settings) for story in batch],
        references=[story["summary"] for story in batch],
        source=[story["text"] for story in batch],
    )
    return mean(rewards)


def objective(trial):
    trial.suggest_int("sentences", 1, 5)
    trial.suggest_float("position_weight", 0.0, 1.0)
    trial.suggest_float("topic_weight", 0.0, 10.0)
    trial.suggest_int("shortest_word", 1, 6)
    return evaluate(tuning, trial.params)


optuna.logging.set_verbosity(optuna.logging.WARNING)
study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
study.optimize(objective, n_trials=arguments.trials)

print("best settings:", {setting: round(value, 2) for setting, value in study.best_params.items()})
baselines = {f"lead-{count}": IN_ORDER | {"sentences": count} for count in (1, 3)}
for label, settings in (baselines | {"tuned": study.best_params}).items():
    seen, unseen = evaluate(tuning, settings), evaluate(held_out, settings)
    print(f"{label}: {seen:.3f} on the tuning stories, {unseen:.3f} on held-out ones")
