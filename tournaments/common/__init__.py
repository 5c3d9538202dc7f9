"""What every layer may use. It knows no model."""
