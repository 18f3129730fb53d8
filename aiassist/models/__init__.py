"""The jobs that give help. Each belongs to the user who asked, and only they may read it."""

from aiassist.models.appeals import Appeal as Appeal
from aiassist.models.appeals import AppealRecord as AppealRecord
from aiassist.models.appeals import Gathering as Gathering
from aiassist.models.appeals import Hearing as Hearing
from aiassist.models.chats import Conversation as Conversation
from aiassist.models.chats import Turn as Turn
from aiassist.models.editorials import EditorialReading as EditorialReading
from aiassist.models.explanations import Explanation as Explanation
from aiassist.models.explanations import Inquiry as Inquiry
from aiassist.models.knowledge import ChunkVector as ChunkVector
from aiassist.models.knowledge import Collection as Collection
from aiassist.models.knowledge import Document as Document
from aiassist.models.knowledge import LoadedFile as LoadedFile
from aiassist.models.knowledge import StoredAnalysis as StoredAnalysis
from aiassist.models.profiles import ProfileClearing as ProfileClearing
from aiassist.models.prompts import Prompt as Prompt
from aiassist.models.readings import DocumentReading as DocumentReading
from aiassist.models.referrals import Referral as Referral
from aiassist.models.solves import AttemptInquiry as AttemptInquiry
from aiassist.models.solves import Solve as Solve
from aiassist.models.traces import Trace as Trace
from aiassist.models.traces import TracedRequest as TracedRequest
from aiassist.models.traces import TracedStep as TracedStep
from aiassist.models.usage import DailyModelUse as DailyModelUse
from aiassist.models.usage import DailyShare as DailyShare
from aiassist.models.usage import DailyUse as DailyUse
