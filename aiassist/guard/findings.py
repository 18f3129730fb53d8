"""Turn what a program uses into findings."""

import re
from dataclasses import replace

from aiassist.guard import rules
from aiassist.guard.library import UNKNOWN, Text
from aiassist.guard.reading import Reading, Use
from aiassist.guard.rules import Rule
from judge.engine.screening import Finding, Risk

MAX_FINDINGS = 20

_STANDARD_STREAM = re.compile(
    r"[012]|/dev/(std(in|out|err)|null|fd/[012])|/proc/self/fd/[012]|os\.devnull|STD(IN|OUT|ERR)_FILENO"
    r"|(.*\.)?_*std(in|out|err)_*(\.buffer)?\.(fileno\(\)|fd)|(java\.io\.)?FileDescriptor\.(in|out|err)"
)
# What beginners copy from tutorials to keep a window open, clear it or colour it.
_CONSOLE_COMMAND = re.compile(
    r"@?(cmd(\.exe)?|(cmd(\.exe)? /c )?(pause|cls)|(/usr/bin/)?clear|(color|title|mode|chcp|tput|stty) [\w =:,.!-]*)?"
    r"( *> *nul)?",
    re.IGNORECASE,
)
_SYSTEM_CALL_NUMBER = re.compile(r"(?:SYS|__NR)_(\w+)")


def is_console_command(value: str) -> bool:
    if not isinstance(value, Text) or len(value) > 100:
        return False
    return all(_CONSOLE_COMMAND.fullmatch(command.strip()) for command in re.split("[|&;]+", value))


def findings_of(reading: Reading) -> tuple[Finding, ...]:
    broken = [found for use in dict.fromkeys(reading.uses) if (found := _broken_rule(use, reading))]
    silent = {*rules.EXCUSES, *(rules.EXCUSES.get(rule) for rule, _ in broken)}
    findings: dict[tuple[Rule, int], Finding] = {}
    for rule, use in sorted(broken, key=lambda found: found[1].line):
        if rule not in silent:
            finding = rule.finding(use.line, use.name.rpartition(f"{UNKNOWN}.")[2])
            if finding.risk is Risk.HIGH and not reading.certain:
                finding = replace(finding, risk=Risk.MEDIUM)
            # A remark is made once; anything else once a line.
            findings.setdefault((rule, 0 if rule.risk is Risk.LOW else use.line), finding)
    gravest = sorted(findings.values(), key=lambda finding: list(Risk).index(finding.risk), reverse=True)
    return tuple(sorted(gravest[:MAX_FINDINGS], key=lambda finding: finding.line or 0))


def _broken_rule(use: Use, reading: Reading) -> tuple[Rule, Use] | None:
    reading.step()
    rule = use.rule or reading.library.rule_for(use.name)
    if not rule and reading.wildcards and use.name.partition(".")[0] not in reading.own_names:
        for module in sorted(reading.wildcards):
            reading.step()
            name = reading.library.named(f"{module}.{use.name}")
            if rule := reading.library.rule_for(name):
                use = use._replace(name=name)
                break
    if not rule or (rule.only_in_loops and not use.in_loop):
        return None
    if rule is rules.FILE and _STANDARD_STREAM.fullmatch(use.argument):
        return None
    if rule is rules.SLOW_POP and (use.argument != "0" or isinstance(use.argument, Text)):
        return None
    if rule is rules.SYSTEM_CALL and (number := _SYSTEM_CALL_NUMBER.fullmatch(use.argument)):
        return reading.library.rule_for(number[1]) or rule, use
    if rule is rules.PROCESS and is_console_command(use.argument):
        return rules.CONSOLE, use
    return rule, use
