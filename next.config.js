/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // The server compresses every route.
  compress: false,
  // `npm run typecheck` checks the types, so that a start need not.
  typescript: { tsconfigPath: "app/tsconfig.json", ignoreBuildErrors: true },
  // Scholarly crawlers read the tags in the head, and run no script.
  htmlLimitedBots: /./,
  redirects: async () => [{ source: "/admin", destination: "/admin/collections", permanent: false }],
  turbopack: { root: import.meta.dirname },
};
