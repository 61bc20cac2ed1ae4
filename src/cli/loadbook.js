#!/usr/bin/env node
// A committed launcher keeps its executable bit, which each build would take from a generated one.
import '../../dist/cli/main.js';
