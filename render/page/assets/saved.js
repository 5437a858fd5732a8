// The script of report.html.

import { start } from "./app.js";

start("jobs");
