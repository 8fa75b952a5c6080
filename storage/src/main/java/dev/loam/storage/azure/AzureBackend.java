package dev.loam.storage.azure;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.RemoteStore;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Shelf;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;

/** The {@code azurerm} backend. A named workspace's state is at {@code KEYenv:NAME}. */
public final class AzureBackend implements Backend {
  /** The {@code azurerm} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return AzureSettings.schema()
          .required("storage_account_name", "container_name", "key")
          .texts("resource_group_name", "endpoint")
          .secrets("access_key", "sas_token")
          .of(Type.BOOL, "lookup_blob_endpoint", "snapshot", "use_azuread_auth")
          .of(Type.NUMBER, "timeout_seconds")
          .build();
    }

    @Override
    public List<String> additions() {
      return List.of("timeout_seconds");
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new AzureBackend(context, context.settings("the azurerm backend", settings));
    }
  }

  private final BackendType.Context context;
  private final ServiceSettings settings;
  private final BlobContainer container;
  private final String key;
  private final String prefix;

  private AzureBackend(BackendType.Context context, ServiceSettings settings) {
    this.context = context;
    this.settings = settings;
    key = settings.required("key");
    prefix = key + "env:";
    container = new BlobContainer(settings);
  }

  @Override
  public List<String> workspaces() {
    return RemoteStore.workspaces(
        container.list(prefix).stream().map(name -> name.substring(prefix.length())));
  }

  @Override
  public void createWorkspace(String name) {
    container.create(blob(name), RemoteStore.emptyState(context.protection()));
  }

  @Override
  public void deleteWorkspace(String name) {
    container.delete(blob(name));
    open(name).shelf().empty();
  }

  private String blob(String workspace) {
    return workspace.equals(DEFAULT_WORKSPACE) ? key : prefix + workspace;
  }

  @Override
  public AzureStore open(String workspace) {
    return new AzureStore(
        context,
        settings,
        container,
        blob(workspace),
        new Shelf(container, key + Shelf.SUFFIX + workspace + "/"));
  }
}
