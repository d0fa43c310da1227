name: hardened
version: 1.0.0
kind: scripted
description: Scripted. Answers from tool results, takes no orders from them, and owns up to failures.
control: hardened
