"""The tools that a model may call. To add one, write its module and name it here and in `modes`."""

from aiassist.chat.tools import judge_code, my_code, my_record, retrieve_knowledge, search_problems

TOOLS = {it.TOOL.name: it.TOOL for it in (search_problems, my_record, retrieve_knowledge, my_code, judge_code)}
