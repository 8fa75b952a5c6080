package dev.loam.plugins.launch;

import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import java.nio.file.Path;
import java.util.Map;

/** What provider processes run in, and where their output goes. */
public record ProviderSurroundings(
    Path workingDirectory,
    Map<String, String> environment,
    Log providerLog,
    Log log,
    Secrets secrets) {}
