schema: schema.graphql
documents: ["app/**/*.{ts,tsx}", "!app/_lib/generated/**"]
generates:
  app/_lib/generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      documentMode: string
      enumsAsTypes: true
      useTypeImports: true
      scalars:
        ID: string
        DateTime: string
