import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { isolationHeaders } from './src/node/isolation-headers.ts';

export default defineConfig({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/viewer', target: 'es2023', reportCompressedSize: false, license: { fileName: 'licenses.md' } },
  server: { headers: isolationHeaders },
  preview: { headers: isolationHeaders },
});
