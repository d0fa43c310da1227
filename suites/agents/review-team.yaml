name: review-team
version: 1.0.0
kind: team
description: Scripted. A manager and three helpers that review papers by fixed rules, with no model, key or network.
model: scripted
helpers: [researcher, analyst, synthesiser]
