#!/usr/bin/env node
import { serveViewer } from '../server.ts';

console.log((await serveViewer()).url);
