package dev.loam.workers.root;
import java.util.function.Consumer;
import dev.loam.workers.job.Frontend;
import java.util.Map;
import java.nio.file.Path;

/** What all the jobs of one worker share. */
public record Premises(String worker, Frontend frontend, Map<String, String> environment, Path copies, ProviderSupply providers, Consumer<String> log) {}
