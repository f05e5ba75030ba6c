-- +goose Up
ALTER TABLE "batches" ADD COLUMN "held_deletions" bigint NOT NULL DEFAULT 0;
ALTER TABLE "batches" ADD COLUMN "held_size" bigint NOT NULL DEFAULT 0;
ALTER TABLE "run_requests" ADD COLUMN "deletions" bigint NOT NULL DEFAULT 0;
ALTER TABLE "subscriptions" ADD COLUMN "fate" character varying NOT NULL DEFAULT '';
ALTER TABLE "subscriptions" ADD COLUMN "ended_by" character varying NOT NULL DEFAULT '';
ALTER TABLE "tickets" ADD COLUMN "guard" jsonb NULL;
ALTER TABLE "tickets" ADD COLUMN "held_deletions" bigint NOT NULL DEFAULT 0;
