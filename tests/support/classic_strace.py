"""Runs strace with PTRACE_SEIZE refused, so that it attaches in the classic way.

After PTRACE_SEIZE, strace (6.1 and 7.2 alike) takes a process that is killed while it receives a
signal for a stopped one, and quits with "PTRACE_LISTEN: Input/output error". Ray ends its
processes like that, and strace has no option for how it attaches.
"""

import errno
import os
import sys

from pyseccomp import ALLOW, EQ, ERRNO, Arg, SyscallFilter

PTRACE_SEIZE = 0x4206

calls = SyscallFilter(ALLOW)
calls.add_rule(ERRNO(errno.EIO), "ptrace", Arg(0, EQ, PTRACE_SEIZE))
calls.load()
os.execvp("strace", ["strace", *sys.argv[1:]])
