name: lamps
world: ./world.ts
cases:
  - id: two-lamps
    prompt: Please reserve 2 lamps.
    data: { stock: 5, left: 3 }
    expect: { includes: [reserved] }
  - id: too-many
    prompt: Please reserve 9 lamps.
    data: { stock: 5, left: 5 }
    expect: { includes: [only 5] }
