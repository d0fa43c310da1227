name: python-agent
kind: command
command: [python3, agent.py]
env: [OPENAI_API_KEY, OPENAI_BASE_URL, MODEL]
