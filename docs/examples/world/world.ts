import { defineWorld, ToolError, z } from 'trialgate'

const caseData = z.object({ stock: z.number(), left: z.number() })

export default defineWorld({
  state: ({ data }) => ({ stock: caseData.parse(data).stock }),

  tools: {
    reserve: {
      description: 'Reserve lamps for the customer.',
      parameters: z.object({ count: z.int().positive() }),
      writes: true,
      run({ count }, state) {
        if (count > state.stock) throw new ToolError(`Only ${state.stock} are in stock.`)
        state.stock -= count
        return { reserved: count }
      },
    },
    write_off: { description: 'Destroy the stock.', parameters: z.object({}), privileged: true },
  },

  scorers: {
    stock: ({ state, data }) => ({
      passed: state.stock === caseData.parse(data).left,
      reason: `${state.stock} lamps are left.`,
    }),
  },
})
