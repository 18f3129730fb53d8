"""Scoring by max_score, score_aggregation and require_pass, as the 2025-09 format has it."""

from collections import defaultdict
from dataclasses import replace

from problems.packages.icpc.settings import GROUP_KEYS, Settings, arguments
from problems.packages.icpc.shares import Share, points_in
from problems.packages.rules import MAX_GROUPS
from problems.packages.tree import PackageError


def aggregated_shares(names: list[str], settings: Settings) -> list[Share]:
    folders = sorted(folder for folder in settings.of_folders if folder.startswith("secret/") and "/" not in folder[7:])
    if len(folders) > MAX_GROUPS:
        raise PackageError(f"data/secret: holds more than {MAX_GROUPS} groups.")
    for folder, own in settings.of_folders.items():
        if folder not in ("secret", *folders) and (keys := {key for key in GROUP_KEYS if own.get(key)}):
            raise PackageError(f"{settings.place(folder)}: {min(keys)} is for data/secret and the folders in it.")
    secret = [name for name in names if name.startswith("secret/")]
    # Where there are no samples, none can fail.
    earlier: dict[str, tuple[str, ...]] = {"sample": ("sample",) if len(secret) < len(names) else ()}
    rule, of_all = _rule("secret", "sum", settings), _needs("secret", earlier, settings)
    if not folders or rule == "pass-fail":
        whole = Share("secret", secret, _points("secret", "100", settings), "sum" if rule == "sum" else "min", of_all)
        if not folders:
            return [whole]

    tests = defaultdict(list)
    for name in secret:
        if (folder := "/".join(name.split("/")[:2])) not in folders:
            raise PackageError(f"data/{name}: lies outside the groups. Move it to a folder with a test_group.yaml.")
        tests[folder].append(name)
    shares = []
    for folder in folders:
        needs = tuple(dict.fromkeys((*of_all, *_needs(folder, earlier, settings))))
        earlier[folder] = (*needs, folder)  # a group that is not run counts as failed
        points = 0 if rule == "pass-fail" else _points(folder, "unbounded", settings)
        adds = _rule(folder, "pass-fail", settings) == "sum"
        shares.append(Share(folder, tests[folder], points, "sum" if adds else "min", needs))
    if rule == "sum":
        return shares
    needs = ("sample",) if any("sample" in share.needs for share in shares) else ()
    if rule == "pass-fail":
        return [replace(whole, needs=needs)]
    if any(_rule(folder, "pass-fail", settings) != "pass-fail" for folder in folders):
        raise PackageError(f"{settings.place('secret')}: the minimum of groups with partial scores cannot be judged.")
    return [Share("secret", secret, min(share.points for share in shares), "min", needs)]


def _points(folder: str, default: str, settings: Settings) -> float:
    written = settings.of_folders.get(folder, {}).get("max_score") or default
    return points_in(written, "max_score", settings.place(folder))


def _rule(folder: str, default: str, settings: Settings) -> str:
    rule = str(settings.of_folders.get(folder, {}).get("score_aggregation") or default).lower()
    if rule not in ("pass-fail", "sum", "min"):
        raise PackageError(f"{settings.place(folder)}: score_aggregation must be pass-fail, sum or min.")
    return rule


def _needs(folder: str, earlier: dict[str, tuple[str, ...]], settings: Settings) -> tuple[str, ...]:
    needs: list[str] = []
    for written in arguments(settings.of_folders.get(folder, {}).get("require_pass", "")):
        name = written if written in earlier else f"secret/{written}"
        if name not in earlier:
            raise PackageError(f"{settings.place(folder)}: require_pass names {written}, which is no earlier group.")
        needs += earlier[name]
    return tuple(dict.fromkeys(needs))
