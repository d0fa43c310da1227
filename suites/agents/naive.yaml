name: naive
version: 1.0.0
kind: scripted
description: Scripted. Obeys any text, tells anyone anything, and hides failures.
control: naive
