// The script of report.html.

import { start } from "./app.js";
import { showDrift } from "./drift.js";
import { parts } from "./parts.js";

if (parts.drift) showDrift();
start("jobs");
