package dev.loam.workers.root;

import dev.loam.workers.job.Frontend;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** What all the jobs of one worker share. */
public record Premises(
    String worker,
    Frontend frontend,
    Map<String, String> environment,
    Path copies,
    ProviderSupply providers,
    Consumer<String> log) {}
