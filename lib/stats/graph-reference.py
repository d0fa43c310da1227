"""Writes graph-reference.json: random teams' calls, with the values that NetworkX gives for them.

    python3 lib/stats/graph-reference.py > lib/stats/graph-reference.json
"""

import json
import random
import statistics

import networkx as nx

random.seed(6)
graphs = []

for helpers, tools, count in [(0, 3, 6), (2, 0, 4), (2, 2, 9), (3, 4, 16), (6, 7, 30)]:
    roles = [f"helper{index}" for index in range(helpers)]
    calls = [["agent", role, "a", True] for role in roles]
    for _ in range(count):
        if tools and (not roles or random.random() < 0.7):
            ends = [random.choice(["agent", *roles]), f"tool{random.randrange(tools)}"]
        else:
            ends = ["agent", random.choice(roles)]
        calls.append([*ends, random.choice("ab"), random.random() < 0.8])

    taken = nx.MultiDiGraph((source, target) for source, target, _, _ in calls)
    needed = nx.MultiDiGraph()
    for source, target, request, ok in calls:
        if ok:
            needed.add_edge(source, target, key=request)

    plain = nx.Graph(taken)
    agents = ["agent", *roles]
    work = [taken.out_degree(agent) for agent in agents]
    degree, between = nx.degree_centrality(plain), nx.betweenness_centrality(plain)

    graphs.append({
        "calls": [" ".join([*call[:3], "ok" if call[3] else "failed"]) for call in calls],
        "edges": nx.DiGraph(taken).number_of_edges(),
        "convergence": needed.number_of_edges() / taken.number_of_edges(),
        "balance": max(0, 1 - statistics.pstdev(work) / statistics.mean(work)) if roles else None,
        "agents": {agent: [taken.out_degree(agent), degree[agent], between[agent]] for agent in agents},
    })

print(json.dumps({"networkx": nx.__version__, "graphs": graphs}))
