"""What each stage of a cross-check works with."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from authoring.drafting.sheet import Part, Sheet
from authoring.snapshot import Snapshot
from authoring.strength.places import Place, places_in
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.tools import TOOL_ALLOWANCE
from judge.workbench import Offers, Workbench
from problems.models import Program

GENERATOR_ALLOWANCE = replace(TOOL_ALLOWANCE, time_ms=3000, output_bytes=4 << 20)
# A model's validator is a few assertions, so a normal end means valid.
PROTOCOLS = {Part.VALIDATOR: Program.Protocol.TESTLIB}
TEXT_CHARS = 1000


@dataclass(frozen=True)
class Desk:
    sheet: Sheet
    snapshot: Snapshot
    sandboxes: Sandboxes
    offers: Offers
    bench: Workbench

    def code(self, part: Part) -> Code:
        proposal, protocol = self.sheet.programs[part], PROTOCOLS.get(part, Program.Protocol.ICPC)
        return Code(proposal.language, proposal.source, protocol=protocol, name=proposal.title)

    @property
    def validators(self) -> list[Code]:
        return [self.code(Part.VALIDATOR)] if self.sheet.usable(Part.VALIDATOR) else self.bench.validators

    @cached_property
    def places(self) -> list[Place]:
        return places_in(self.snapshot)

    def generate(self, seed: int, size: int) -> bytes:
        """Raises ProblemFault."""
        ran = self.bench.tool(self.code(Part.GENERATOR)).run([str(seed), str(size)], allowance=GENERATOR_ALLOWANCE)
        if ran.failure:
            raise ProblemFault(
                _("With the arguments {seed} {size} it fails. {failure}\n{stderr}")
                .format(seed=seed, size=size, failure=ran.failure, stderr=ran.stderr[-TEXT_CHARS:])
                .strip()
            )
        return ran.stdout
