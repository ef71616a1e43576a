import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{ts,tsx}'],
    // Generous, because tests start browsers and replay frames on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
