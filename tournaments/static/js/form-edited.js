// On poor wifi a page is in use before its script has come.

function isEdited(field) {
  if (field.options) {
    const served = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(served, 0);
  }
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  return "defaultValue" in field && field.value !== field.defaultValue;
}

// Whether something has been typed or chosen in the form since it was served.
export const wasEdited = (form) => [...form.elements].some(isEdited);
