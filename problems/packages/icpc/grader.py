"""Groups that give the same score as the legacy default grader, for every way in which tests can fail.

The score is that of data/ if it is accepted, and otherwise 0. A rejected folder below it still hands its score up.
"""

from dataclasses import dataclass, replace

from problems.packages.icpc.grader_tree import Node, Planter
from problems.packages.icpc.settings import Settings
from problems.packages.icpc.shares import Share, points_in
from problems.packages.rules import MAX_GROUPS
from problems.packages.schema import Report
from problems.packages.tree import PackageError


def graded_shares(
    names: list[str], settings: Settings, overrides: dict[str, str], validator_scores: bool, report: Report
) -> list[Share]:
    planter, mapper = Planter(settings, overrides, validator_scores), _Mapper(settings, validator_scores)
    root, needs = mapper.without_samples(planter.plant("", names), "ignore_sample" in planter.flags(""))
    is_bounded = validator_scores and "inf" not in planter.most("")
    if is_bounded and root.points > points_in(planter.most(""), "range", settings.place("")) * 1.0001:
        raise mapper.refusal(root, "groups whose ranges add up to more than the whole range")
    if root.keeps_score:
        shares = mapper.shares(root)
    elif root.accepted == "if all pass" and not validator_scores:
        report.notes.append(
            f"{settings.place('secret')}: one failed test loses all points, as no grader flag says otherwise."
            " For partial scores, add accept_if_any_accepted to grader_flags."
        )
        shares = [Share("secret", root.tests, root.points)]
    else:
        raise PackageError(
            f"{settings.place('')}: points that are lost when data/ as a whole is rejected cannot be judged."
            " Add always_accept to its grader_flags, and give the samples no points."
        )
    return [replace(share, needs=(*needs, *share.needs)) for share in shares]


@dataclass(frozen=True)
class _Mapper:
    settings: Settings
    validator_scores: bool

    def refusal(self, node: Node, feature: str) -> PackageError:
        return PackageError(f"{self.settings.place(node.name)}: {feature} cannot be judged.")

    def without_samples(self, root: Node, is_ignored: bool) -> tuple[Node, tuple[str, ...]]:
        """Take out samples that give no points, and say whether the rest needs them."""
        if len(root.children) == 1:
            return root, ()
        samples, secret = root.children
        if not is_ignored and (samples.can_score or root.reducer != "sum" or root.accepts_any):
            return root, ()
        are_needed = (root.breaks or not (is_ignored or root.always_accepts)) and samples.accepted != "always"
        if are_needed and samples.accepted != "if all pass":
            raise self.refusal(samples, "samples of which only some must pass")
        if are_needed and is_ignored and root.always_accepts:
            raise self.refusal(root, "ignore_sample with always_accept and on_reject: break")
        return replace(root, children=[secret]), ("sample",) if are_needed else ()

    def shares(self, node: Node) -> list[Share]:
        if not node.can_score or (len(node.tests) == 1 and node.name):
            return [Share(node.name or "secret", node.tests, node.points)]
        if len(node.children) == 1:
            return self.shares(node.children[0])
        if node.reducer == "min":
            return [self._lowest(node)]
        stops = node.breaks and any(child.accepted != "always" for child in node.children[:-1])
        if stops and node.reducer != "sum":
            raise self.refusal(node, f"the grader flag {node.reducer} with on_reject: break")
        if not stops and not any(child.children for child in node.children):
            return [Share(node.name, node.tests, node.points, "max" if node.reducer == "max" else "sum")]
        if node.reducer == "max":
            raise self.refusal(node, "the grader flag max over groups")
        return self._added(node, stops)

    def _lowest(self, node: Node) -> Share:
        parts = [self.shares(child) for child in node.children]
        points = {part[0].points for part in parts}
        if any(len(part) > 1 or part[0].rule != "min" for part in parts) or (self.validator_scores and len(points) > 1):
            raise self.refusal(node, "the grader flag min over groups with partial scores")
        return Share(node.name or "secret", node.tests, node.points)

    def _added(self, node: Node, stops: bool) -> list[Share]:
        shares: list[Share] = []
        needs: tuple[str, ...] = ()
        divisor = len(node.children) if node.reducer == "avg" else 1
        for child in node.children:
            own = self.shares(child)
            shares += [replace(it, points=it.points / divisor, needs=(*needs, *it.needs)) for it in own]
            if len(shares) > MAX_GROUPS:
                raise self.refusal(node, f"scoring that takes more than {MAX_GROUPS} groups")
            if stops and child.accepted == "if all pass":
                needs += tuple(share.name for share in own)
            elif stops and child.accepted != "always" and child is not node.children[-1]:
                raise self.refusal(node, "on_reject: break after a group of which only a part must pass")
        return shares
