name: demo-bot
version: 2.0.0
kind: scripted
description: Scripted. No longer compares the dates of help documents, so it quotes stale ones.
control: stale
