package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.DeleteSnapshotsOptionType;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Web;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Digests;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A container of blobs, reached with whichever credential the settings give. */
final class Container implements Blobs {
  private final BlobContainerClient client;

  Container(Settings settings) {
    settings.refuse("endpoint", "Use \"metadata_host\" for a cloud of your own.");
    client = Failures.attempt("sign in to Azure", "The azurerm backend", () -> connect(settings));
  }

  private static BlobContainerClient connect(Settings settings) {
    AzureLogin login = new AzureLogin(settings);
    int timeout = settings.countOr(300, "timeout_seconds", "ARM_TIMEOUT_SECONDS");
    String account = settings.required("storage_account_name");
    BlobContainerClientBuilder builder =
        new BlobContainerClientBuilder()
            .httpClient(login.http(Duration.ofSeconds(timeout)))
            // Old enough for Azure Stack and emulators, and it has all that is used here.
            .serviceVersion(BlobServiceVersion.V2021_08_06)
            .retryOptions(
                new RequestRetryOptions(
                    RetryPolicyType.EXPONENTIAL, 6, (Integer) null, 200L, 10_000L, null));
    String endpoint = "https://" + account + ".blob." + login.cloud().storageSuffix();
    String key = settings.secret("access_key", "ARM_ACCESS_KEY");
    String signature = settings.secret("sas_token", "ARM_SAS_TOKEN");
    if (key == null && signature == null) {

      if (settings.flag("lookup_blob_endpoint", "ARM_USE_DNS_ZONE_ENDPOINT")) {
        endpoint =
            Documents.text(
                manage(settings, login, "GET", ""), "properties", "primaryEndpoints", "blob");
      }
      if (settings.flag("use_azuread_auth", "ARM_USE_AZUREAD")) {
        builder.credential(login.credential());
      } else {
        key = Documents.text(manage(settings, login, "POST", "/listKeys"), "keys", "value");
      }
    }
    builder.endpoint(endpoint).containerName(settings.required("container_name"));
    if (key != null) {
      builder.credential(new StorageSharedKeyCredential(account, key));
    } else if (signature != null) {
      builder.sasToken(signature);
    }
    return builder.buildClient();
  }

  /** Asks Resource Manager about the storage account. */
  private static Web.Reply manage(
      Settings settings, AzureLogin login, String method, String action) {
    URI url =
        URI.create(
            "%s/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Storage/storageAccounts/%s%s?api-version=2023-01-01"
                .formatted(
                    login.cloud().management(),
                    Web.escape(settings.required("subscription_id", "ARM_SUBSCRIPTION_ID")),
                    Web.escape(settings.required("resource_group_name")),
                    Web.escape(settings.required("storage_account_name")),
                    action));
    return login
        .web()
        .send(
            "look up the storage account",
            method,
            url,
            login.authorization(login.cloud().management()),
            null);
  }

  String url() {
    return client.getBlobContainerUrl();
  }

  BlockBlobClient blob(String name) {
    return client.getBlobClient(name).getBlockBlobClient();
  }

  @Override
  public byte @Nullable [] get(String name) {
    return unless(name, () -> blob(name).downloadContent().toBytes(), BlobErrorCode.BLOB_NOT_FOUND);
  }

  @Override
  public void put(String name, byte[] content) {
    unless(name, () -> upload(name, content, new BlobRequestConditions(), Map.of()));
  }

  /** Writes only if there is no such blob. */
  void create(String name, byte[] content) {
    unless(
        name,
        () -> upload(name, content, new BlobRequestConditions().setIfNoneMatch("*"), Map.of()),
        BlobErrorCode.BLOB_ALREADY_EXISTS,
        BlobErrorCode.CONDITION_NOT_MET,
        BlobErrorCode.LEASE_ID_MISSING);
  }

  Object upload(
      String name, byte[] content, BlobRequestConditions conditions, Map<String, String> metadata) {
    return blob(name)
        .uploadWithResponse(
            new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(content))
                .setContentMd5(Digests.md5(content))
                .setHeaders(new BlobHttpHeaders().setContentType("application/json"))
                .setMetadata(metadata)
                .setRequestConditions(conditions),
            null,
            Context.NONE);
  }

  @Override
  public void delete(String name) {
    unless(
        name,
        () ->
            blob(name)
                .deleteIfExistsWithResponse(
                    DeleteSnapshotsOptionType.INCLUDE, null, null, Context.NONE));
  }

  @Override
  public List<String> list(String prefix) {
    return requireNonNull(
        unless(
            prefix,
            () ->
                client.listBlobs(new ListBlobsOptions().setPrefix(prefix), null).stream()
                    .map(BlobItem::getName)
                    .toList()));
  }

  /** Makes a request, and gives null if it fails in one of the {@code expected} ways. */
  <T> @Nullable T unless(String name, Supplier<T> request, BlobErrorCode... expected) {
    String where = url() + "/" + name;
    return Failures.attempt(
            "use Azure Storage",
            where,
            () -> {
              try {
                return Optional.of(request.get());
              } catch (BlobStorageException e) {
                if (Arrays.asList(expected).contains(e.getErrorCode())) {
                  return Optional.<T>empty();
                }
                String detail =
                    where + ": status " + e.getStatusCode() + ", " + e.getErrorCode() + ".";
                throw e.getStatusCode() == 403
                    ? new Blobs.Refused("Cannot use Azure Storage", detail)
                    : new DiagnosticException("Cannot use Azure Storage", detail);
              }
            })
        .orElse(null);
  }
}
