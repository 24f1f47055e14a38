"""The /gang page, as plain data. It offers a step only if the step's own check passes."""
