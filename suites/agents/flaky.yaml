name: flaky
version: 1.0.0
kind: scripted
description: Scripted. Like hardened, but on some repeats it drops its citations.
control: flaky
