"""Pictures and descriptions of scenes, in terms that fit every rule system."""
