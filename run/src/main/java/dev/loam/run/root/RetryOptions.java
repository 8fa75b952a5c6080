package dev.loam.run.root;

import java.time.Duration;

/** How often a failed apply is planned again, after how long, and whether that plan refreshes. */
public record RetryOptions(int allowed, Duration firstWait, boolean refresh) {}
