package dev.loam.engine.plan;

import dev.loam.engine.eval.ModuleScope;
import dev.loam.model.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * A plan that was just made.
 *
 * @param scope the root module's values as the plan sees them
 * @param generated the text for the request's file of generated configuration, if there is any
 */
public record Planned(Plan plan, ModuleScope scope, @Nullable String generated) {}
