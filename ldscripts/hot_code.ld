/* Nothing: the hottest code stays in flash with the rest. See ram-code/ for --ram-code. */
