package dev.loam.storage.format;

import dev.loam.config.tree.Dialect;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.plan.Plan;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan with all that applying it needs, so that later edits to the files change nothing.
 *
 * @param lineage with the serial, the state that it was made from; empty if there was none
 * @param moduleDirectories by the module's address
 * @param dialect absent where it was told from the files
 * @param lockFile the text of the dependency lock file
 */
public record SavedPlan(
    Plan plan,
    String lineage,
    long serial,
    String workspace,
    String backendType,
    Value backendSettings,
    List<SourceFile> files,
    NameMap<String> moduleDirectories,
    String defaultRegistry,
    @Nullable Dialect dialect,
    String lockFile) {}
