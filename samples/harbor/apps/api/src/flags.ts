export const flags = {
  returns_v2: { owner: '#api', removeBy: '2026-06-30' },
  kestrel_v3: { owner: '#carriers', removeBy: '2026-05-15' },
} as const;
