package dev.loam.plugins.protocol;

import static dev.loam.plugins.protocol.Messages.bytes;
import static dev.loam.plugins.protocol.Messages.decode;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.plan.Deferral;
import dev.loam.model.provider.DeferredException;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Provider.Applied;
import dev.loam.model.provider.Provider.Imported;
import dev.loam.model.provider.Provider.Lease;
import dev.loam.model.provider.Provider.Opened;
import dev.loam.model.provider.Provider.Planned;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads a provider's answer to each call, and masks the secrets in its words. */
record Responses(Secrets secrets, boolean deferral) {
  interface Reader<T> {
    T read(byte[] reply) throws IOException;
  }

  List<Diagnostic> problems(byte[] reply) throws IOException {
    return diagnostics(Wire.ProblemsResponse.parseFrom(reply).getProblemsList());
  }

  List<Diagnostic> validated(byte[] reply) throws IOException {
    return diagnostics(Wire.ValueResponse.parseFrom(reply).getProblemsList());
  }

  Reader<Reply<Value>> value(Type type) {
    return reply -> {
      var response = Wire.ValueResponse.parseFrom(reply);
      heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
      return new Reply<>(
          decode(response.getValue(), type), diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<Value>> identity(ResourceSchema schema) {
    return reply -> {
      var response = Wire.UpgradeIdentityResponse.parseFrom(reply);
      return new Reply<>(
          Messages.identity(response.getIdentity(), schema),
          diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<RemoteObject>> read(ResourceSchema schema) {
    return reply -> {
      var response = Wire.ReadResponse.parseFrom(reply);
      heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
      return new Reply<>(
          Messages.object(
              response.getValue(), response.getPrivateData(), response.getIdentity(), schema),
          diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<Planned>> planned(ResourceSchema schema) {
    return reply -> {
      var response = Wire.PlanResponse.parseFrom(reply);
      heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
      RemoteObject object =
          Messages.object(
              response.getValue(), response.getPrivateData(), response.getIdentity(), schema);
      List<ValuePath> replacePaths =
          response.getReplacePathsCount() == 0
              ? List.of()
              : response.getReplacePathsList().stream().map(Messages::path).toList();
      return new Reply<>(
          new Planned(object, replacePaths, response.getLegacy()),
          diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<Applied>> applied(ResourceSchema schema) {
    return reply -> {
      var response = Wire.ApplyResponse.parseFrom(reply);
      RemoteObject object =
          Messages.object(
              response.getValue(), response.getPrivateData(), response.getIdentity(), schema);
      return new Reply<>(
          new Applied(object, response.getLegacy()), diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<List<Imported>>> imported(Function<String, ResourceSchema> schemas) {
    return reply -> {
      var response = Wire.ImportResponse.parseFrom(reply);
      heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
      List<Imported> imported = new ArrayList<>();
      for (Wire.Found found : response.getFoundList()) {
        ResourceSchema schema = schemas.apply(found.getType());
        imported.add(
            new Imported(
                found.getType(),
                Messages.object(
                    found.getValue(), found.getPrivateData(), found.getIdentity(), schema)));
      }
      return new Reply<>(imported, diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<RemoteObject>> moved(ResourceSchema schema) {
    return reply -> {
      var response = Wire.MoveResponse.parseFrom(reply);
      return new Reply<>(
          Messages.object(
              response.getValue(), response.getPrivateData(), response.getIdentity(), schema),
          diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<Opened>> opened(ObjectSchema schema) {
    return reply -> {
      var response = Wire.OpenResponse.parseFrom(reply);
      heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
      Lease lease =
          new Lease(
              bytes(response.getPrivateData()),
              response.hasRenewAt() ? Messages.instant(response.getRenewAt()) : null);
      return new Reply<>(
          new Opened(decode(response.getValue(), schema.type()), lease),
          diagnostics(response.getProblemsList()));
    };
  }

  Reader<Reply<Lease>> renewed() {
    return reply -> {
      var response = Wire.RenewResponse.parseFrom(reply);
      Lease lease =
          new Lease(
              bytes(response.getPrivateData()),
              response.hasRenewAt() ? Messages.instant(response.getRenewAt()) : null);
      return new Reply<>(lease, diagnostics(response.getProblemsList()));
    };
  }

  /** A refusal is thrown as a {@link FunctionException}. */
  Reader<Value> result(Type type, int argumentCount) {
    return reply -> {
      var response = Wire.CallResponse.parseFrom(reply);
      if (!response.hasRefusal()) {
        return decode(response.getValue(), type);
      }
      Wire.Refusal refusal = response.getRefusal();
      boolean blamesArgument =
          refusal.hasArgument()
              && refusal.getArgument() >= 0
              && refusal.getArgument() < argumentCount;
      throw new FunctionException(
          blamesArgument ? (int) refusal.getArgument() : -1, secrets.mask(refusal.getText()));
    };
  }

  List<Diagnostic> plannedAction(byte[] reply) throws IOException {
    var response = Wire.PlanActionResponse.parseFrom(reply);
    heed(response.hasDeferred(), response.getDeferred(), response.getProblemsList());
    return diagnostics(response.getProblemsList());
  }

  /** Passes progress on. The result is present for the event that ends the action. */
  Reader<Optional<List<Diagnostic>>> actionEvent(Consumer<String> progress) {
    return reply -> {
      var event = Wire.ActionEvent.parseFrom(reply);
      if (event.hasProgress()) {
        progress.accept(secrets.mask(event.getProgress().getMessage()));
      }
      return event.hasCompleted()
          ? Optional.of(diagnostics(event.getCompleted().getProblemsList()))
          : Optional.empty();
    };
  }

  /** An event that holds only diagnostics has a null identity. */
  Reader<Reply<Provider.Listed>> listed(ResourceSchema schema) {
    return reply -> {
      var event = Wire.ListEvent.parseFrom(reply);
      Value identity = Messages.identity(event.getIdentity(), schema);
      if (identity.isNull() && event.getProblemsCount() == 0) {
        throw new IOException("a result has no identity");
      }
      return new Reply<>(
          new Provider.Listed(
              secrets.mask(event.getDisplayName()),
              identity,
              decode(event.getValue(), schema.object().type())),
          diagnostics(event.getProblemsList()));
    };
  }

  /** Throws if the provider put the call off. An error beside that counts for more. */
  private void heed(boolean deferred, Wire.Deferred how, List<Wire.Problem> problems)
      throws IOException {
    if (!deferred || diagnostics(problems).stream().anyMatch(Diagnostic::isError)) {
      return;
    }
    if (!deferral) {
      throw new IOException(
          "it put the work off, which loam allows only while it plans with -converge");
    }
    throw new DeferredException(
        switch (how.getReason()) {
          case 1 -> Deferral.Cause.RESOURCE_CONFIG_UNKNOWN;
          case 2 -> Deferral.Cause.PROVIDER_CONFIG_UNKNOWN;
          case 3 -> Deferral.Cause.ABSENT_PREREQ;
          default -> Deferral.Cause.UNKNOWN;
        });
  }

  private List<Diagnostic> diagnostics(List<Wire.Problem> problems) {
    return problems.isEmpty()
        ? List.of()
        : problems.stream()
            .map(problem ->
                problem.toBuilder()
                    .setSummary(secrets.mask(problem.getSummary()))
                    .setDetail(secrets.mask(problem.getDetail()))
                    .build())
            .map(Messages::diagnostic)
            .toList();
  }
}
