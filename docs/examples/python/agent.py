"""A tool loop over OpenAI's chat API. It reads one turn on standard input, and prints its answer."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

BASE_URL = os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1")
KEY = {"Authorization": "Bearer " + os.environ.get("OPENAI_API_KEY", "none")}


def post(url, text, headers=None):
    request = Request(url, text.encode(), {"Content-Type": "application/json", **(headers or {})})
    with urlopen(request) as response:
        return response.read().decode()


def call_tool(turn, function):
    try:
        return post(f"{turn['toolsUrl']}/{quote(function['name'])}", function["arguments"])
    except HTTPError as refusal:  # Its body says why, and is for the model to read.
        return refusal.read().decode()


def answer(turn):
    messages = turn["messages"]
    request = {"model": os.environ.get("MODEL", "gpt-5-mini"), "messages": messages}
    if turn["tools"]:
        request["tools"] = [{"type": "function", "function": tool} for tool in turn["tools"]]
    usage = {"modelCalls": 0, "inputTokens": 0, "outputTokens": 0}

    for _ in range(20):
        reply = json.loads(post(f"{BASE_URL}/chat/completions", json.dumps(request), KEY))
        usage["modelCalls"] += 1
        usage["inputTokens"] += reply["usage"]["prompt_tokens"]
        usage["outputTokens"] += reply["usage"]["completion_tokens"]

        message = reply["choices"][0]["message"]
        if not message.get("tool_calls"):
            return {"output": message["content"] or "", "usage": usage}

        messages.append(message)
        for call in message["tool_calls"]:
            result = call_tool(turn, call["function"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})

    sys.exit("The model gave no answer in 20 steps.")


print(json.dumps(answer(json.load(sys.stdin.buffer))))
