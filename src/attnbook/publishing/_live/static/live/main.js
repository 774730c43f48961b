import "./menu.js";
import { settings } from "./page.js";

if (settings.program) await import("./cells.js");
