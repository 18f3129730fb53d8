"""The part of importing that lies above the judge: what needs a sandbox, and the job that imports an upload."""
