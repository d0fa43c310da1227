name: demo-bot
version: 1.0.0
kind: scripted
description: Scripted. The sound version of an agent whose next version regresses.
control: hardened
