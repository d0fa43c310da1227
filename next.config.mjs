/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  outputFileTracingRoot: import.meta.dirname,
  turbopack: { root: import.meta.dirname },
  // Next would leave these outside its bundle, and then copy far more of them than is used.
  transpilePackages: ['@prisma/client', 'pg'],
  images: { unoptimized: true },
  poweredByHeader: false,
  agentRules: false,
  // "npm run typecheck" does this, and need not slow the first start.
  typescript: { ignoreBuildErrors: true },
  // Room for a suite and its cases file, each at the size limit.
  experimental: { serverActions: { bodySizeLimit: '130mb' } },

  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
}

export default config
