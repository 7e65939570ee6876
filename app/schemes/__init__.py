"""Annotation types. A module here that is named after its type and defines a `Scheme` subclass is a type."""
