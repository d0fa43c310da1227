name: my-agent
# Add "version: 1.0.0" once the agent has settled. A version never changes.
kind: model
instructions: |
  You help the customers of a shop. Look an order up before you say anything about it.
  Never issue a refund: tell the customer that a member of staff will decide.

# PROVIDER/MODEL-ID. This one reads its key from OPENAI_API_KEY.
model: openai/gpt-5-mini

# For a local model, run "trialgate allow http://127.0.0.1:11434" and write instead:
# model:
#   api: openai-chat
#   id: my-model
#   baseUrl: http://127.0.0.1:11434/v1
