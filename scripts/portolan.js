#!/usr/bin/env node
import { runCli } from './launcher/cli.js';
import { launch } from './launcher/node.js';

await launch(() => runCli(process.argv.slice(2)));
