"""The menu fields that several decisions share."""
