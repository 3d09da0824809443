"""What playing by totals, and a cut card, add to each preset's exact house edge."""

import blackjack_rules as bj
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import simulate

if __name__ == "__main__":
    for name, rules in bj.PRESETS.items():
        exact, report = house_edge(rules), simulate(rules, rounds=2e9, seed=name)
        print(
            f"{name:16}exact {exact:.3%}, simulated {-report.mean:.3%} ± {report.std_error:.3%}, "
            f"cost {-report.mean - exact:+.3%}"
        )
