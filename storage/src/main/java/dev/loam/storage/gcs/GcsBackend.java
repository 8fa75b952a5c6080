package dev.loam.storage.gcs;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.List;

/** The {@code gcs} backend. A workspace's state is at {@code PREFIX/NAME.tfstate}. */
public final class GcsBackend implements Backend {
  /** The {@code gcs} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return GoogleSettings.schema()
          .required("bucket")
          .texts("prefix", "kms_encryption_key", "storage_custom_endpoint", "universe_domain")
          .secrets("encryption_key")
          .build();
    }

    @Override
    public List<String> additions() {
      return List.of("universe_domain");
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new GcsBackend(context, context.settings("the gcs backend", settings));
    }
  }

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final GcsBucket bucket;
  private final String folder;

  private GcsBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    this.settings = settings;
    // The peers tidy the prefix as they would a path.
    String prefix = Path.of("/", settings.textOr("", "prefix")).normalize().toString().substring(1);
    folder = prefix.isEmpty() ? "" : prefix + "/";
    bucket = new GcsBucket(settings);
  }

  @Override
  public List<String> workspaces() {
    return RemoteStore.workspaces(
        bucket.list(folder).stream()
            .filter(name -> name.endsWith(GcsStore.EXTENSION))
            .map(name ->
                name.substring(folder.length(), name.length() - GcsStore.EXTENSION.length())));
  }

  @Override
  public void createWorkspace(String name) {
    bucket.create(
        folder + name + GcsStore.EXTENSION, true, RemoteStore.emptyState(context.protection()));
  }

  @Override
  public void deleteWorkspace(String name) {
    bucket.delete(folder + name + GcsStore.EXTENSION);
    open(name).shelf().empty();
  }

  @Override
  public GcsStore open(String workspace) {
    return new GcsStore(context, settings, bucket, folder + workspace);
  }
}
