"""An LLM as the teacher: it rates comments under a policy, and drafts phrasebooks."""
